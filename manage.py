#!/usr/bin/env python
from astroagent.cli import main

if __name__ == "__main__":
    main()
