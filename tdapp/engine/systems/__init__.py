"""The tournament systems, a folder for each family. `registry` lists them all."""
