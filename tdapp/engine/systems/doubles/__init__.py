"""Rotating partners: MonsterDYP, Whist and Last One Standing."""
