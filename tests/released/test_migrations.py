from hashlib import sha256

from bot.store.schema import MIGRATIONS


def test_no_released_migration_is_edited():
    """Change the schema with a new file, and add its hash here when it is released."""
    assert {each.name: sha256(each.read_text().encode()).hexdigest()[:16] for each in MIGRATIONS} == {
        "001_casino.sql": "6f5753bf18452075",
        "002_room_to_grow.sql": "dc422e991b901f4d",
        "003_evenings.sql": "eeb052baa92c3322",
    }
