"""Several processes on one PostgreSQL database."""

from tests.support.forked import Forked
from tests.support.loopback.member import Member
from tests.support.stored import interactions, stored_interactions


async def test_two_shards_share_a_new_database_and_only_the_first_migrates_and_syncs(discord, postgres_url, tmp_path):
    first, second = (
        Forked(discord, tmp_path, DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS=shard) for shard in "01"
    )
    even, odd = Member(discord, server=0), Member(discord, server=1)
    second.spawn()
    try:
        await second.until(lambda: "Waiting for the process with shard 0" in second.output)
        async with first:
            await second.until(lambda: len(discord.shards) == 2)
            replies = [await member("newchar", name="Jack") for member in (even, odd)]
            replies += [await member.send("check", trait="Agility") for member in (even, odd) * 10]
            for reply in replies:
                await reply.until(lambda reply=reply: reply.public)

        replies.append(await odd("check", trait="Agility"))  # One shard plays on without the other.
    finally:
        await second.kill()

    assert await stored_interactions(postgres_url, 2) == interactions(replies)
    assert discord.syncs == 1
    assert "Synced" in first.output
    assert "Traceback" not in first.output + second.output
