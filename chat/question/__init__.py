"""What she asked, and about whom. A message is heard once, as one Question."""
