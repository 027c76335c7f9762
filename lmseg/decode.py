"""`python -m lmseg.decode`, the same as `lmseg decode`."""

from lmseg.cli.main import run

if __name__ == "__main__":
    run("decode")
