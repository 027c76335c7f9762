cimport cython
from libc.stdint cimport int64_t

from lmseg.lm.index cimport KeyIndex
from lmseg.tagger cimport sheet
from lmseg.tagger.memory cimport Memory
from lmseg.tagger.sheet cimport Context
from lmseg.text cimport hashing
from lmseg.text.hashing cimport u64

cdef Py_ssize_t REMEMBERED


@cython.final
cdef class Vocabulary:
    cdef readonly list names
    cdef readonly object cells
    cdef KeyIndex index
    cdef int[::1] numbers

    cpdef int number(self, unsigned int cell) except -2


@cython.final
cdef class Base:
    cdef readonly Memory memory
    cdef readonly int64_t limit
    cdef public object outside
    cdef Vocabulary vocabulary
    cdef int[::1] slots
    cdef u64[::1] answers

    cpdef void ask(self, Context context)

    @cython.locals(key=u64, place=Py_ssize_t, found=int)
    cpdef int answer(self, Context context, bint only_nearness) except -2
