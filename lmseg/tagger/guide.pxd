cimport cython

from lmseg.tagger.sheet cimport Context
from lmseg.text.hashing cimport u64

cdef u64 MASK, STIR


@cython.final
cdef class Templates:
    cdef readonly Py_ssize_t count
    cdef u64 size
    cdef int[::1] slots, bounds
    cdef unsigned int[::1] found

    @cython.locals(key=u64, template=Py_ssize_t, place=Py_ssize_t)
    cdef void locate(self, Context context)

    cpdef bytes positions(self, Context context)


@cython.final
cdef class Guide:
    cdef Templates templates
    cdef const signed char[::1] weights
    cdef short[::1] scores
    cdef Py_ssize_t width
    cdef readonly int best, second, margin

    @cython.locals(start=Py_ssize_t, label=Py_ssize_t)
    cpdef void score(self, Context context)

    @cython.locals(best=int, second=int, top=int, runner_up=int, score=int, label=int)
    cpdef void rank(self, Py_ssize_t first, Py_ssize_t count)
