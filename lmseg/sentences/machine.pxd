cimport cython
from libc cimport math
from libc.stdint cimport int64_t

from lmseg.sentences cimport styles as style
from lmseg.sentences cimport types as cell
from lmseg.sentences.types cimport WordTypes
from lmseg.text.hashing cimport u64

cdef Py_ssize_t RANK, SIZE, PLACES, PAIRS, STRETCH
cdef u64 MASK, FIRST, SECOND, THIRD

cdef u64 stirred(u64 value) noexcept
cdef Py_ssize_t slot(u64 value, u64 size) noexcept
cdef double logistic(double odds) noexcept


@cython.final
cdef class Machine:
    cdef WordTypes types
    cdef float[::1] weights, stops, vectors, pairs, sums, terms
    cdef const float[::1] biases
    cdef int64_t[::1] offsets, embedded, starts
    cdef unsigned int[::1] cells, hashes
    cdef Py_ssize_t words, templates

    @cython.locals(gaps=Py_ssize_t, word=Py_ssize_t, entry=Py_ssize_t, inside=bint, source=Py_ssize_t, start=Py_ssize_t,
                   offset=Py_ssize_t, own=Py_ssize_t, number=Py_ssize_t, value=u64)
    cdef Py_ssize_t load(self, const int[::1] rows, const unsigned char[::1] styles, Py_ssize_t first) noexcept

    @cython.locals(word=Py_ssize_t, target=Py_ssize_t, axis=Py_ssize_t, number=Py_ssize_t, start=Py_ssize_t)
    cdef void embed(self) noexcept

    @cython.locals(number=Py_ssize_t, first=Py_ssize_t, second=Py_ssize_t, third=Py_ssize_t, gap=Py_ssize_t,
                   start=Py_ssize_t, value=u64)
    cdef void _hash(self, Py_ssize_t gaps) noexcept

    @cython.locals(bias=double)
    cdef double score(self, Py_ssize_t gap) noexcept

    @cython.locals(number=Py_ssize_t, total=double)
    cdef inline double _sum(self, float[::1] weights, Py_ssize_t gap) noexcept

    @cython.locals(axis=Py_ssize_t, pair=Py_ssize_t, first=Py_ssize_t, second=Py_ssize_t, left=Py_ssize_t,
                   right=Py_ssize_t, total=double)
    cdef double _pairs(self, Py_ssize_t gap) noexcept

    cdef double stop_score(self, Py_ssize_t gap) noexcept

    @cython.locals(found='double[:, ::1]', first=Py_ssize_t, gaps=Py_ssize_t, gap=Py_ssize_t)
    cpdef probabilities(self, const int[::1] rows, const unsigned char[::1] styles, bint stops_only)
