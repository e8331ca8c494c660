async def test_the_wall_brings_in_what_a_followed_source_has_gained(open_wall, cli, home):
    (source := home / "MEMORY.md").write_text("- Prime the pump\n")
    cli("import", source, "--follow")
    source.write_text("- Prime the pump\n- Vent the kiln last\n")

    async with open_wall() as wall:
        await wall.press("2")
        await wall.until("Vent the kiln last")

        assert "Prime the pump" in wall.text
