"""A Ray cluster of two one-core nodes that uses only the loopback interface."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path


class LocalCluster:
    """`environment` is for drivers, which must keep to loopback as the nodes do."""

    def __init__(self, process, environment):
        self._process = process
        self.environment = environment
        self.address, self.second_node = self._answer().split()

    def _answer(self):
        return next(line[2:] for line in self._process.stdout if line.startswith("= "))

    def kill_second_node(self):
        print("kill", file=self._process.stdin, flush=True)
        self._answer()


@contextmanager
def local_cluster():
    # A short path, since Ray puts its sockets there.
    with tempfile.TemporaryDirectory(prefix="ray", ignore_cleanup_errors=True) as home:
        # Without this file Ray asks the clouds' metadata servers where it is, even with usage
        # statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        environment = {
            **os.environ,
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": "",  # or Ray would report that they are off
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this means loopback only
            "RAY_enable_metrics_collection": "0",
            "RAY_agent_register_timeout_ms": "300000",
            "RAY_raylet_start_wait_time_s": "300",
        }
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(
            [sys.executable, "-P", __file__], env=environment, **pipes
        ) as process:
            yield LocalCluster(process, environment)


def _serve():
    """Run the nodes until standard input closes."""
    from ray.cluster_utils import Cluster

    cluster = Cluster()
    try:
        cluster.add_node(node_ip_address="127.0.0.1", include_dashboard=False, no_monitor=True)
        second = cluster.add_node(node_ip_address="127.0.0.1")
        print("=", cluster.address, second.all_processes["raylet"][0].process.pid, flush=True)
        for _ in sys.stdin:
            cluster.remove_node(second, allow_graceful=False)
            print("= killed", flush=True)
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    _serve()
