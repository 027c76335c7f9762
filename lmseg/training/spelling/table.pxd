cimport cython
from libc cimport math

from lmseg.spelling cimport weights as stored
from lmseg.spelling.weights cimport Weights

cdef double DAMPING


cdef class Table(Weights):
    cdef object array
    cdef float[::1] values
    cdef double limit

    @cython.locals(total=double, feature=int)
    cdef double total(self, int choice) except? -1

    @cython.locals(feature=int, weight=double, place=Py_ssize_t)
    cdef void step(self, int choice, double gradient, double rate)
