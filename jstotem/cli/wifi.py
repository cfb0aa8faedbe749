"""The `jstotem wifi` command, which shows how to join the table's own network."""

import click

from jstotem.errors import UserError


@click.command()
def wifi() -> None:
    """Show how to join the table's own Wi-Fi network."""
    from jstotem.config.wifi import load
    from jstotem.web import qr

    if (network := load()) is None:
        raise UserError(
            "this table has no Wi-Fi of its own."
            " To give a Raspberry Pi one, run: sudo make install ARGS=--wifi"
        )
    qr.show(qr.wifi(network))
    click.echo(f"Network:    {network.name}\nPassphrase: {network.passphrase}")
