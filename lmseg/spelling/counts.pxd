cimport cython

from lmseg.segmenter.evidence cimport Evidence
from lmseg.spelling cimport forms
from lmseg.text cimport hashing
from lmseg.text.hashing cimport u64


@cython.final
cdef class Counts:
    cdef Evidence table
    cdef double[::1] amounts, found

    @cython.locals(total=double, choice=int)
    cdef double look_up(self, u64 key, int size) except -1

    cdef int frequency(self, u64 head, u64 tail, u64 power, Py_ssize_t position) except -1
