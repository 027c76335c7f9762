import click


@click.command()
def standardize() -> None:
    """Not built yet. Example: none."""
    raise NotImplementedError


@click.command()
def train() -> None:
    """Not built yet. Example: none."""
    raise NotImplementedError


@click.command()
def evaluate() -> None:
    """Not built yet. Example: none."""
    raise NotImplementedError
