cimport cython
from libc.stdint cimport int64_t

from lmseg.tagger.differences cimport Differences

cdef double EPSILON


@cython.final
cdef class Memory:
    cdef readonly object instances
    cdef Py_ssize_t depth, k, width, found
    cdef int votes
    cdef int64_t bound
    cdef bint any_will_do
    cdef list met
    cdef Differences differences
    cdef int[::1] values, firsts, ends, labels, counts, query
    cdef int64_t[::1] weights, remaining, priors, distances, tallies

    cpdef void ask(self, list values)
    cdef void _start(self, int64_t bound, bint any_will_do)
    cpdef bint is_near(self, int64_t limit) except -1

    @cython.locals(best=Py_ssize_t, most=double, total=double)
    cpdef int classify(self, int64_t limit) except -2

    cdef double _vote(self, Py_ssize_t rank) except -1

    @cython.locals(match=Py_ssize_t, child=Py_ssize_t, farther=int64_t)
    cdef void _search(self, Py_ssize_t node, Py_ssize_t level, int64_t distance)

    @cython.locals(low=Py_ssize_t, high=Py_ssize_t, middle=Py_ssize_t)
    cdef inline Py_ssize_t _child(self, Py_ssize_t node, int value) except -2

    @cython.locals(rank=Py_ssize_t, row=Py_ssize_t)
    cdef void _record(self, Py_ssize_t leaf, int64_t distance)

    @cython.locals(later=Py_ssize_t, place=Py_ssize_t)
    cdef void _make_room(self, Py_ssize_t rank, int64_t distance)
