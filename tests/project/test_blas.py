import pytest
import scipy.linalg  # noqa: F401
from threadpoolctl import threadpool_info, threadpool_limits

from hyperveg.core.runtime.blas import limit_blas_threads

pytestmark = pytest.mark.smoke


def get_thread_counts():
    return {item["num_threads"] for item in threadpool_info() if item["user_api"] == "blas"}


def test_limit_blas_threads_restores_count_after_last_run():
    with threadpool_limits(2, "blas"):
        if get_thread_counts() != {2}:
            pytest.skip("No multithreaded BLAS is loaded")
        with limit_blas_threads():
            with limit_blas_threads():
                assert get_thread_counts() == {1}
            assert get_thread_counts() == {1}
        assert get_thread_counts() == {2}
