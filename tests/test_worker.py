import asyncio
import os

import psutil
import pytest

from bot.worker.parent import MEMORY_LIMIT, Worker, WorkerDied


def leaving_a_mark(path, then):
    """The name and arguments of a job that adds its process's id to a file."""
    mark = "with open(path, 'a') as file: print(os.getpid(), file=file)"
    return "builtins:exec", f"import os, time\n{mark}\n{then}", {"path": str(path)}


async def test_results_and_errors_come_back():
    worker = Worker()
    async with worker.kept():
        assert await worker.call("math:factorial", 5) == 120
        with pytest.raises(ValueError, match="negative"):
            await worker.call("math:factorial", -1)
        with pytest.raises(FileNotFoundError):
            await worker.call("os:stat", "")


async def test_a_job_that_dies_is_not_run_again_and_the_next_one_works(tmp_path):
    worker, marks = Worker(), tmp_path / "marks"
    async with worker.kept():
        with pytest.raises(WorkerDied, match="died"):
            await worker.call(*leaving_a_mark(marks, "os._exit(1)"))
        assert await worker.call("math:factorial", 3) == 6
    assert len(marks.read_text().split()) == 1


async def test_a_job_that_times_out_is_killed_and_not_run_again(tmp_path):
    worker, marks = Worker(), tmp_path / "marks"
    async with worker.kept():
        process = await worker.call("os:getpid")
        worker._patience = 1  # only now, as a start may be slow
        with pytest.raises(WorkerDied, match="after 1 s"):
            await worker.call(*leaving_a_mark(marks, "time.sleep(600)"))
        assert not psutil.pid_exists(process)
    assert marks.read_text().split() == [str(process)]


async def test_a_call_cancelled_while_its_process_starts_never_runs(tmp_path):
    call = asyncio.create_task(Worker().call(*leaving_a_mark(tmp_path / "marks", "time.sleep(600)")))
    await asyncio.sleep(0)
    call.cancel()
    await asyncio.wait([call])
    assert call.cancelled() and not (tmp_path / "marks").exists()


async def test_a_call_cancelled_in_the_middle_of_its_answer_ends():
    worker = Worker()
    call = asyncio.create_task(worker.call("builtins:bytes", 20 * 2**20))
    async with asyncio.timeout(20):
        while not (worker._process and len(worker._process.stdout._buffer) > 2**20):
            await asyncio.sleep(0)
        call.cancel()
        await asyncio.wait([call])
    assert call.cancelled()
    assert await worker.call("math:factorial", 3) == 6


async def test_a_call_alone_shares_its_process_with_no_other_and_none_stays():
    worker = Worker()
    async with worker.kept():
        first, second = await worker.call("os:getpid"), await worker.call("os:getpid")
        alone, after = await worker.call_alone("os:getpid"), await worker.call("os:getpid")
    assert first == second
    assert len({first, alone, after}) == 3
    assert not any(map(psutil.pid_exists, (first, alone, after)))


async def test_a_call_alone_is_held_to_the_memory_limit():
    worker, filling = Worker(), "len(bytes({}))".format
    assert await worker.call_alone("builtins:eval", filling(MEMORY_LIMIT // 2)) == MEMORY_LIMIT // 2
    with pytest.raises(MemoryError):
        await worker.call_alone("builtins:eval", filling(MEMORY_LIMIT))
    assert await worker.call("builtins:eval", filling(MEMORY_LIMIT)) == MEMORY_LIMIT


async def test_a_worker_has_low_priority_no_token_and_no_ear_for_ctrl_c(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    worker = Worker()
    async with worker.kept():
        process = psutil.Process(await worker.call("os:getpid"))
        assert process.nice() == min(os.nice(0) + 5, 19)
        assert "DISCORD_TOKEN" not in process.environ()
        assert os.getpgid(process.pid) != os.getpgid(0)


async def test_a_worker_imports_nothing_from_the_hosts_folder(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert await Worker().call("math:factorial", 3) == 6
