cimport cython

from lmseg.tagger.sheet cimport Conditions, Context, Sheet


@cython.final
cdef class RuleSet:
    cdef readonly list names, labels, vetoes
    cdef readonly dict spans, needs
    cdef readonly int width
    cdef list tests, anchors, heirs
    cdef Conditions conditions
    cdef int[::1] bounds
    cdef int passed

    @cython.locals(bits=cython.uint, first=Py_ssize_t, rule=Py_ssize_t, column=int)
    cpdef void screen(self, Context context)

    @cython.locals(rule=int)
    cpdef int first(self, int first, int end, Context context) except -2
