"""The rules of the games: the referee that every answer is replayed by.

Each kind of position has a folder, whose modules import only those before them:

1. `state`: a class with the fields, such as `RaceState`, and the rules that work on it;
2. `picture`, which takes the state class;
3. `position`: the class that users get, such as `Race`;
4. `file`, which checks a file and builds that class.
"""
