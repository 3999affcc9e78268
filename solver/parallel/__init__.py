"""Jobs on other processes: of this machine, or of a Dask cluster."""
