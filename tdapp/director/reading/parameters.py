"""The placeholders of the queries that read a stage.

Those are built once, since a stage is read after every change, and building a query takes longer than running it.
"""

from sqlalchemy import Integer, bindparam

STAGE, TOURNAMENT = bindparam("stage", type_=Integer), bindparam("tournament", type_=Integer)
