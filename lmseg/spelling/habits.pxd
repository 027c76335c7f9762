cimport cython

from lmseg.spelling.forms cimport Slot

cdef int LETTERS
cdef double CLEAR, LOOSE, MISTAKEN, TRUST


@cython.final
cdef class Habits:
    cdef int[::1] seen
    cdef bytes often
    cdef int slips, chances

    @cython.locals(pair=int)
    cdef void clear(self)
    cdef void note(self, Slot slot, int times)

    @cython.locals(row=int, general=double, expected=double, wrong=double, right=double)
    cdef double chance(self, Slot slot, int meant) except -1
