"""The rules of the games: the referee that every answer is replayed by.

Each kind of position is built in layers, and each imports only those before it:

1. a state class with the fields, such as `RaceState`, and the rules that work on it;
2. its text, its picture and its `write`, which take the state class;
3. the position class that users get, such as `Race`, which joins these;
4. its `read`, which checks a file and builds that class.

Old pickles name the position classes and their parts by module and field, so keep those names.
"""
