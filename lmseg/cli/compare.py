import click


@click.command()
def compare() -> None:
    """Not built yet. Example: none."""
    raise NotImplementedError
