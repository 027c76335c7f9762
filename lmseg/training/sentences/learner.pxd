cimport cython
from libc cimport math

from lmseg.sentences cimport machine as shape
from lmseg.sentences.machine cimport Machine
from lmseg.text.hashing cimport u64

cdef double SMALL, DROPOUT
cdef u64 MASK


@cython.final
cdef class Learner:
    cdef Machine machine
    cdef double weight_rate, vector_rate, pair_rate, caution, pace
    cdef u64 state
    cdef float[::1] weight_squares, stop_squares, vector_squares, pair_squares, sum_slopes, pair_slopes

    cdef double _random(self) noexcept

    @cython.locals(machine=Machine, gaps=Py_ssize_t, word=Py_ssize_t, number=Py_ssize_t, gap=Py_ssize_t)
    cpdef learn(self, const int[::1] rows, const unsigned char[::1] styles, const signed char[::1] labels,
                Py_ssize_t first, double pace)

    @cython.locals(machine=Machine, slope=double, stop=double)
    cdef void _learn_gap(self, Py_ssize_t gap, int label) noexcept

    @cython.locals(number=Py_ssize_t, place=Py_ssize_t)
    cdef void _step(self, float[::1] weights, float[::1] squares, Py_ssize_t gap, double slope) noexcept

    @cython.locals(machine=Machine, rank=Py_ssize_t, pair=Py_ssize_t, first=Py_ssize_t, second=Py_ssize_t,
                   left=Py_ssize_t, right=Py_ssize_t, axis=Py_ssize_t)
    cdef void _add_slopes(self, Py_ssize_t gap, float slope) noexcept

    @cython.locals(place=Py_ssize_t, slope=double, scale=double)
    cdef void _step_pairs(self) noexcept

    @cython.locals(machine=Machine, size=Py_ssize_t, source=Py_ssize_t, square=double, axis=Py_ssize_t,
                   number=Py_ssize_t, start=Py_ssize_t, rate=float)
    cdef void _step_vectors(self, Py_ssize_t word) noexcept
