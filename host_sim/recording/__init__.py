"""Records a run, and checks a replay against its recording."""
