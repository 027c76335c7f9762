"""`python -m lmseg`."""

from lmseg.cli.main import run

if __name__ == "__main__":
    run()
