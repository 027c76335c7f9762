import click


@click.command()
def stem() -> None:
    """Not built yet. Example: none."""
    raise NotImplementedError


@click.command()
def evaluate() -> None:
    """Not built yet. Example: none."""
    raise NotImplementedError
