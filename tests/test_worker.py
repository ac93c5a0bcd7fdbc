import asyncio

import pytest

from bot.worker.parent import Worker, WorkerDied


async def test_results_and_errors_come_back():
    worker = Worker()
    assert await worker.call("math:factorial", 5) == 120
    with pytest.raises(ValueError, match="negative"):
        await worker.call("math:factorial", -1)


async def test_a_worker_that_keeps_dying_is_given_up_on(caplog):
    with pytest.raises(WorkerDied):
        await Worker().call("os:_exit", 1)
    assert "trying again" in caplog.text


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


async def test_a_call_alone_shares_its_process_with_no_other():
    worker = Worker()
    async with worker.kept():
        first, second = await worker.call("os:getpid"), await worker.call("os:getpid")
        alone, after = await worker.call_alone("os:getpid"), await worker.call("os:getpid")
    assert first == second
    assert len({first, alone, after}) == 3
