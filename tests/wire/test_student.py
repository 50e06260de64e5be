"""What a view sends, heard through the benchmarks' websocket client."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from benchmarks.student import Student


def test_letting_go_of_a_slider_sends_no_frames_again(server):
    async def payloads():
        async with Student(server, "Bounds") as student:
            await student.open()
            opened = student.payload
            await student.move_slider(0.9)
            return opened, student.payload

    with ThreadPoolExecutor(1) as thread:  # Playwright holds this thread's event loop
        opened, released = thread.submit(asyncio.run, payloads()).result()
    assert len(opened["sweeps"]) == 1
    assert (released["frame"], released["sweeps"]) == (None, [])
    assert released["sliders"][0]["value"] != opened["sliders"][0]["value"]
