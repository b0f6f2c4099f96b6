"""Simulated browser tabs. `tests/system/overload/test_drift.py` holds them against a real one."""
