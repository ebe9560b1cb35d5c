#!/usr/bin/env python
from nimbus.cli import main

if __name__ == "__main__":
    main()
