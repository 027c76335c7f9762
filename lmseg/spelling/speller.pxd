cimport cython

from lmseg.spelling cimport context as gate
from lmseg.spelling.context cimport ContextModel
from lmseg.spelling.forms cimport Form, Reader, Slot
from lmseg.spelling.habits cimport Habits
from lmseg.spelling.weights cimport Weights
from lmseg.spelling.words cimport WordModel
from lmseg.text.alphabet cimport Spelling
from lmseg.text.hashing cimport u64


@cython.final
cdef class Speller:
    cdef readonly Reader reader
    cdef WordModel words
    cdef Weights weights
    cdef ContextModel context
    cdef Habits habits
    cdef bint afresh
    cdef double least

    @cython.locals(forms=list, found=list, start=Py_ssize_t, token=Py_ssize_t, place=Py_ssize_t)
    cpdef list edits(self, str text, list protected, bint afresh, double least)

    @cython.locals(form=Form, slot=Slot, standard=str)
    cpdef str alone(self, str letters)

    @cython.locals(form=Form, slot=Slot)
    cdef void _study(self, Py_ssize_t start, Py_ssize_t end)

    @cython.locals(form=Form, slot=Slot, standard=str, source=str, written=str, confidence=double, earlier=u64, choice=int)
    cdef void _decide(self, str text, Py_ssize_t token, list found)

    cdef str _with(self, str letters, Slot slot, int choice)

    @cython.locals(choice=int, best=int)
    cdef int _choose(self, Py_ssize_t token, Slot slot, u64 earlier) except -1

    @cython.locals(choice=int)
    cdef void _heed_typing(self, Slot slot)
