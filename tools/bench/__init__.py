"""The benchmark's PC side: it runs the jobs in tools/bench/on_board, and makes the table."""
