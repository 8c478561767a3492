"""The benchmark's PC side: it runs the jobs in tools/on_board/bench, and makes the table."""
