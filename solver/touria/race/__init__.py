"""The two exact engines for the Touria race: IDA* with beam search, and CP-SAT."""
