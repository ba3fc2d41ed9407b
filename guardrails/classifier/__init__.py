"""What screening and reply safety share: heads over the wording and meaning of a text."""
