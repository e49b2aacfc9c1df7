import asyncio
import gzip
import zlib
from pathlib import Path
from random import Random

import aiohttp
import pytest
from opentelemetry.exporter.otlp.proto.http import Compression
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

from agentguard.traces.receiver import LARGEST_EXPORT, receiving
from agentguard.traces.tail import Tail
from tests.traces.support import export, span

JSON, PROTOBUF = {"Content-Type": "application/json"}, {"Content-Type": "application/x-protobuf"}
GZIP = {"Content-Encoding": "gzip"}


class Sink:
    def __init__(self):
        self.names, self.refusals = [], []

    def add(self, spans):
        self.names += [each.name for each in spans]

    def refused(self, reason):
        self.refusals.append(reason)


def line(name):
    return export(span(None, name)).replace("\\u00e9", "é").encode() + b"\n"


def post(body, headers, path="/v1/traces"):
    async def send():
        async with (
            receiving("127.0.0.1", 0, sink) as url,
            aiohttp.request("POST", url + path, data=body, headers=headers) as response,
        ):
            return response.status

    sink = Sink()
    return asyncio.run(send()), sink


@pytest.mark.parametrize("compression", Compression)
def test_the_sdks_batch_exporter_is_received(compression):
    async def send():
        async with receiving("127.0.0.1", 0, sink) as url:
            provider = TracerProvider()
            exporter = OTLPSpanExporter(f"{url}/v1/traces", compression=compression)
            provider.add_span_processor(BatchSpanProcessor(exporter))
            provider.get_tracer("test").start_span("one").end()
            await asyncio.to_thread(provider.shutdown)

    sink = Sink()
    asyncio.run(send())
    assert (sink.names, sink.refusals) == (["one"], [])


@pytest.mark.parametrize(
    ("path", "names"), [("/v1/traces", ["a"]), ("/", ["a"]), ("/v1/logs", []), ("/v1/metrics", [])]
)
def test_logs_and_metrics_are_taken_and_dropped(path, names):
    status, sink = post(gzip.compress(line("a")), JSON | GZIP, path)
    assert (status, sink.names, sink.refusals) == (200, names, [])


@pytest.mark.parametrize(
    ("body", "headers", "expected"),
    [
        (b"{", JSON, 400),
        (b"\xff\xff", PROTOBUF, 400),
        (b"{}", JSON | GZIP, 400),
        (gzip.compress(b"{}", mtime=0)[:-4], JSON | GZIP, 400),
        (b"{}", JSON | {"Content-Encoding": "zstd"}, 415),
        (b"{}", {"Content-Type": "text/plain"}, 415),
    ],
)
def test_an_export_that_cannot_be_read_is_refused_with_its_reason(body, headers, expected):
    status, sink = post(body, headers)
    assert (status, len(sink.refusals)) == (expected, 1)


def test_the_size_limit_holds_as_sent_and_once_decompressed():
    async def stream():
        for _ in range(LARGEST_EXPORT // 2**20 + 1):
            yield bytes(2**20)

    for body, headers in ((zlib.compress(bytes(LARGEST_EXPORT + 1), 1), JSON | GZIP), (stream(), JSON)):
        status, sink = post(body, headers)
        assert (status, "64 MB" in sink.refusals[0]) == (413, True)


def append(data, name="spans.jsonl"):
    with Path(name).open("ab") as file:
        file.write(data)


@pytest.mark.parametrize("seed", range(5))
def test_a_file_is_read_in_whole_lines_wherever_its_writes_end(seed):
    random, sink, names = Random(seed), Sink(), [f"é{n}" for n in range(5)]
    append(line("old") + line("torn")[:9])
    tail, rest = Tail(Path("spans.jsonl"), sink), line("torn")[9:] + b"".join(map(line, names))
    while rest:
        size = random.randint(1, 90)
        append(rest[:size])
        rest = rest[size:]
        tail.read()
    assert (sink.names, sink.refusals) == (names, [])


def test_a_file_may_appear_late_and_be_rotated_or_emptied():
    sink, path = Sink(), Path("spans.jsonl")
    tail = Tail(path, sink)
    tail.read()
    append(line("a"))
    tail.read()
    append(line("b"))
    path.rename("spans-1.jsonl")
    tail.read()
    append(line("c"))
    tail.read()
    path.write_bytes(line("d") + b"not json\n" + line("e"))
    tail.read()
    assert (sink.names, len(sink.refusals)) == (list("abcde"), 1)
