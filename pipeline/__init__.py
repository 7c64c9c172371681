"""Typed MapReduce that runs the same job on this machine's cores or on Hadoop. It knows nothing of parliaments."""

from pipeline.context import Context
from pipeline.spec import Job, Program
from pipeline.steps import BinaryMapper, Combiner, Mapper, PairsMapper, Reducer, XmlMapper

__all__ = ["BinaryMapper", "Combiner", "Context", "Job", "Mapper", "PairsMapper", "Program", "Reducer", "XmlMapper"]
