"""The preview of `/list add`, its menus and `Save`."""

import asyncio
import json
import threading

import pytest

from bot.chat.lists.turns import ServerTurns
from bot.services.errors import NotAllowed
from bot.services.lists import previews
from tests.harness import workbooks

TABLE = "unit,en,de\nunit1,bridge,die Brücke\nunit1,castle,die Burg\n"


async def upload(player, data=TABLE, name="Words", **options):
    data = data.encode() if isinstance(data, str) else data
    return await player.slash("list add", name=name, file=("words.csv", data), **options)


async def pick(player, preview, name, label):
    menus = (each for row in preview.stored.components for each in row["components"])
    menu = next(each for each in menus if each["custom_id"].endswith(f":{name}"))
    (value,) = (each["value"] for each in menu["options"] if label in each["label"])
    return await player.choose(preview, menu["custom_id"].removeprefix("wc:"), value)


async def saved_rows(admin, name="Words"):
    _, data = await (await admin.slash("list show", name=name)).file()
    return data.decode("utf-8-sig").replace('"', "").splitlines()[1:]


async def test_nothing_is_stored_until_save(world, admin):
    preview = await upload(admin, TABLE + "unit2,h2o,Wasser\nunit2,hotel,Hotel")
    assert preview.private and "**3 words**" in preview and "**bridge**: die Brücke" in preview
    assert "Line 4, “h2o”" in preview and "Line 5, “hotel”: Its clue gives it away" in preview
    assert "add the list again with `language`" in preview
    assert "not saved yet" in await admin.slash("list assign", name="words")
    assert "no list with that name" in await admin.slash("list show", name="Other")
    await world.restart()
    assert "I saved **3 words**" in await admin.press(preview, "Save")
    assert await saved_rows(admin) == ["bridge,die Brücke", "castle,die Burg", "hotel,"]
    assert not world.sql("SELECT id FROM list_previews")


async def test_a_list_with_no_problem_gets_no_heading_for_any(admin):
    preview = await upload(admin)
    assert "**2 words**" in preview
    assert "Skipped" not in preview and "without their clues" not in preview


async def test_skipped_lines_come_as_a_file_only_if_the_preview_cannot_show_them_all(admin):
    four = TABLE + "".join(f"unit2,h{number}o,Wasser\n" for number in range(4))
    preview = await upload(admin, four)
    assert "Line 7, “h3o”" in preview and not preview.message.attachments
    preview = await upload(admin, four + "unit2,h4o,Wasser")
    _, report = await preview.file()
    assert "h4o" not in preview and "Line 8, “h4o”" in report.decode()


async def test_the_menus_choose_the_columns_and_the_heading(admin):
    preview = await pick(admin, await upload(admin), "word", "column 3")
    assert "**die Brücke**: bridge" in preview
    preview = await pick(admin, preview, "clue", "No clues")
    preview = await pick(admin, preview, "heading", "no heading")
    assert "Line 1, “de”" in preview
    await admin.press(preview, "Save")
    assert await saved_rows(admin) == ["die Brücke,", "die Burg,"]


async def test_pasted_text_that_reads_in_two_ways_offers_both(admin):
    form = await admin.member.slash(admin.channel, "list add", name="Woche 3: Tiere")
    preview = await admin.submit(form, "perro,dog\ngato,cat")
    assert "**perro**: dog" in preview and "more than one way" in preview
    await admin.press(await pick(admin, preview, "reading", "no clues"), "Save")
    assert await saved_rows(admin, "Woche 3: Tiere") == ["perro,", "dog,", "gato,", "cat,"]


async def test_a_workbook_offers_each_sheet(admin):
    data = workbooks.xlsx(First=[["otter", "A swimmer"]], Second=[["papá", "dad"], ["papa", "veg"]])
    preview = await upload(admin, data, language="es")
    await admin.press(await pick(admin, preview, "reading", "Second"), "Save")
    assert await saved_rows(admin) == ["papá,dad", "papa,veg"]


async def test_a_list_comes_back_from_its_file_unchanged(admin):
    await admin.press(await upload(admin, "grunge,'90s band\nfact,TRUE\ndon't,=1+1"), "Save")
    expected = ["grunge,'90s band", "fact,'TRUE", "don't,'=1+1"]
    assert await saved_rows(admin) == expected
    preview = await upload(admin, (await (await admin.slash("list show", name="Words")).file())[1])
    assert "**fact**: TRUE" in preview and "Saving replaces" in preview
    await admin.press(preview, "Save")
    assert await saved_rows(admin) == expected


async def test_a_preview_expires(world, admin):
    preview = await upload(admin)
    world.set_clock(minutes=61)
    assert "has expired" in await admin.press(preview, "Save")
    await world.wait(minutes=2)
    assert "bridge" not in world.stored_text()


async def test_cancel_forgets_the_upload(world, admin):
    assert "not saved" in await admin.press(await upload(admin), "Cancel")
    assert "bridge" not in world.stored_text()


async def test_old_previews_make_way_for_new_ones(world, admin):
    first = await upload(admin)
    await world.wait(seconds=1)
    for _ in range(previews.MAX_PREVIEWS):
        await upload(admin)
    assert "has expired" in await admin.press(first, "Save")


async def test_a_preview_is_its_uploaders_alone(world, admin):
    preview = await upload(admin)
    preview_id = int(preview.button_id("Save").split(":")[2])
    with pytest.raises(NotAllowed, match="Nothing was changed"):
        await world.run_use_case(world.player("Eve", manage_guild=True), previews.load, preview_id)
    assert "I saved" in await admin.press(preview, "Save")


async def test_someone_who_was_granted_the_command_can_save(world, ann):
    (command,) = (each for each in await world.bot.tree.fetch_commands() if each.name == "list")
    world.guilds[0].set_command_permissions(command.id, {ann.member: True})
    assert "I saved" in await ann.press(await upload(ann), "Save")


async def test_a_former_manager_cannot_save(world, admin):
    preview = await upload(admin)
    world.env.backend.get_member(world.guilds[0].id, admin.id).role_ids.clear()
    assert "no longer have the Manage Server" in await admin.press(preview, "Save")


async def test_a_preview_is_exported_and_deleted_with_its_uploaders_data(world, admin):
    await upload(admin)
    exported = json.loads((await (await admin.slash("privacy export")).file())[1])
    assert [each["text"] for each in exported["list_previews"]] == [TABLE]
    await admin.press(await admin.slash("privacy delete"), "Delete")
    assert "bridge" not in world.stored_text()


async def test_the_longest_preview_fits_and_stays_text(admin):
    rows = [f"word{letter},@everyone {'*' * 190}" for letter in "abcdefg"]
    rows += [f"{'_1' * 30},a clue"] * 9 + [f"clue{letter},{'x' * 201}" for letter in "abcdefg"]
    preview = await upload(admin, "\n".join(rows), name="discord.gg/abc " + "*" * 25)
    assert "**14 words**" in preview and "@everyone" not in preview.text
    assert "discord.gg" not in preview.text
    assert len((await preview.file())[1].splitlines()) == 16


async def test_servers_take_turns():
    turns, order, go = ServerTurns(), [], threading.Event()

    def job(server_id):
        go.wait()
        order.append(server_id)

    jobs = [asyncio.create_task(turns.run(each, job, each)) for each in (1, 1, 1, 2)]
    await asyncio.sleep(0)
    go.set()
    await asyncio.gather(*jobs)
    assert order == [1, 2, 1, 1]
