from kombu import Connection

from draftlight.services import folder_broker_options
from jobs.folder_broker import Transport


def test_an_empty_list_of_queues_is_written_again(tmp_path):
    options = folder_broker_options(tmp_path)
    with Connection(transport=Transport, transport_options=options) as connection:
        channel = connection.channel()
        channel.control_folder.mkdir(parents=True, exist_ok=True)
        (channel.control_folder / "work.exchange").touch()
        assert channel.get_table("work") == []
        channel.exchange_declare("work")
        channel.queue_bind("work", "work", "work")
        assert [one.queue for one in channel.get_table("work")] == ["work"]
