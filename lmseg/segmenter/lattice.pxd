cimport cython
from libc.stdint cimport int64_t
from libc cimport math

from lmseg.lm.trigram cimport LanguageModel
from lmseg.morphology.grammar cimport Reading
from lmseg.segmenter.scorer cimport Scorer
from lmseg.segmenter.shortlist cimport Shortlist


@cython.final
cdef class Node:
    cdef readonly Reading reading
    cdef readonly Py_ssize_t token, back
    cdef int64_t state, score
    cdef double forward, probability


@cython.final
cdef class Lattice:
    cdef Scorer scorer
    cdef readonly list nodes, arcs
    cdef readonly Py_ssize_t size, column

    cdef void open(self, int64_t state, bint keep_arcs)

    @cython.locals(node=Node)
    cdef Node _new_node(self, Reading reading, Py_ssize_t token, int64_t state)

    @cython.locals(node=Node, origin=Node, target=Py_ssize_t)
    cdef void _link(self, Py_ssize_t source, Py_ssize_t first, Reading reading, Py_ssize_t token, int64_t state, int64_t score)

    @cython.locals(origin=Node, reading=Reading, score=int64_t)
    cdef void extend(self, Py_ssize_t token, Shortlist shortlist)

    @cython.locals(origin=Node)
    cdef void end_line(self)

    cdef bint is_settled(self) noexcept

    @cython.locals(node=Node)
    cdef void choose(self, list readings)

    @cython.locals(node=Node, origin=Node, source=Py_ssize_t, target=Py_ssize_t, score=double, share=double, arcs=list)
    cdef void weigh(self, dict rivals)


cdef double _log_sum(double first, double second) except? -1
