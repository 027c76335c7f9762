cimport cython

from lmseg.spelling cimport forms as roles
from lmseg.spelling.forms cimport Form, Slot
from lmseg.spelling.weights cimport Weights
from lmseg.text cimport hashing
from lmseg.text.hashing cimport u64

cdef double SURE
cdef Py_ssize_t REACH, AROUND, TOPIC


@cython.final
cdef class ContextModel:
    cdef Weights weights
    cdef Form edge
    cdef list forms
    cdef int governor
    cdef Py_ssize_t start, end
    cdef int[::1] words, definite

    cdef void read(self, list forms)

    @cython.locals(beside=Py_ssize_t)
    cdef Form _near(self, Py_ssize_t token, int step)

    @cython.locals(form=Form)
    cdef void weigh(self, Py_ssize_t token, Slot slot, u64 earlier)

    @cython.locals(word=u64, kind=u64, subject=u64, rivals=u64, register=int, template=int)
    cdef void _describe_neighbours(self, Py_ssize_t token, Form form, Slot slot, u64 earlier)

    cdef void _describe_likenesses(self, Form form, u64 kind, Form before, Form after)

    @cython.locals(other=Form, step=int, distance=Py_ssize_t)
    cdef void _describe_core(self, Py_ssize_t token, Form form, u64 core)

    @cython.locals(seen=int, definite=int, left=Py_ssize_t, right=Py_ssize_t)
    cdef int _register(self, Py_ssize_t token) except -1

    @cython.locals(form=Form)
    cdef void _count_line(self, Py_ssize_t token)

    @cython.locals(other=Form, opener=Form, joined=int, passed=int, verbs=int, state=int, distance=Py_ssize_t)
    cdef void _describe_clause(self, Py_ssize_t token, Form form, Slot slot)
