"""A real Dask scheduler and two worker processes, on this machine alone, give the results of a local run."""

import json
import os
import signal
import threading
import time

import pytest
from distributed import Client, LocalCluster

import objdisc


@pytest.fixture
def client(tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    options |= {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    workers = {"env": {"OBJDISC_CACHE": str(tmp_path / "far")}, "local_directory": str(tmp_path), "memory_limit": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options, **workers) as cluster, Client(cluster) as client:
        yield client


def test_a_cluster_matches_a_local_run_when_a_worker_is_killed(client, photos, tmp_path, command):
    victim, killed = next(iter(client.run(os.getpid).values())), []

    def kill_midway():
        deadline = time.monotonic() + 120
        while (count := len(list((tmp_path / "far").rglob("*.entry")))) < 6 and time.monotonic() < deadline:
            time.sleep(0.01)
        os.kill(victim, signal.SIGKILL)
        killed.append(count)

    (killer := threading.Thread(target=kill_midway)).start()
    spread = objdisc.Index(photos, tmp_path / "spread", scheduler=client)
    killer.join()
    assert 6 <= killed[0] < 24 == len(list((tmp_path / "far").rglob("*.entry")))  # the workers did the encoding
    assert spread.search("00.png", top=24).hits == objdisc.Index(photos).search("00.png", top=24).hits

    command("discover", "photos", "--classes=3", "--scheduler", client.scheduler.address)
    far, near = json.loads((tmp_path / "objdisc-out/objects.json").read_text()), objdisc.discover(photos, 3).to_coco()
    assert far == json.loads(json.dumps(near))
