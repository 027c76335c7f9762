cimport cython

from lmseg.spelling cimport context as gate
from lmseg.spelling.context cimport ContextModel
from lmseg.spelling.forms cimport Form, Slot
from lmseg.spelling.words cimport WordModel
from lmseg.text.hashing cimport u64
from lmseg.training.spelling.table cimport Table


cdef double GUESS_RATE, CONTEXT_RATE, NEGLIGIBLE, CONFUSED


@cython.final
cdef class Learner:
    cdef WordModel words
    cdef Table weights
    cdef ContextModel context
    cdef dict slips
    cdef double[::1] labels

    @cython.locals(form=Form, slot=Slot, wrong=double, total=double)
    cpdef double learn_words(self, list forms, bytes care, list amounts) except -1

    @cython.locals(form=Form, slot=Slot, earlier=u64, wrong=Py_ssize_t)
    cpdef Py_ssize_t learn_context(self, list forms, bytes care, double amount) except -1

    @cython.locals(weights=Table, choice=int, gradient=double, odds=double, total=double)
    cdef bint _learn(self, Slot slot, int care, double amount, double rate) except -1


cdef bint teaches(Slot slot, int care) except -1
