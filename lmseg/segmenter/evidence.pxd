cimport cython

from lmseg.text cimport hashing
from lmseg.text.alphabet cimport Alphabet
from lmseg.text.hashing cimport u64

cdef u64 MASK

cpdef unsigned int word_key(u64 text_key) noexcept


@cython.final
cdef class Evidence:
    cdef const unsigned int[::1] cells
    cdef unsigned short[::1] sieve
    cdef int shift

    @cython.locals(wanted=cython.uint, level=cython.uint, difference=cython.uint, start=Py_ssize_t)
    cdef inline int level_of(self, unsigned int key) noexcept

    @cython.locals(bucket=Py_ssize_t)
    cdef inline Py_ssize_t first_cell(self, unsigned int key) noexcept
    cpdef int level(self, u64 text_key) noexcept


@cython.final
cdef class Probes:
    cdef int count
    cdef u64[::1] heads, tails, powers
    cdef unsigned int[::1] keys
    cdef unsigned char[::1] levels

    cdef void answer(self, Evidence evidence) noexcept

    @cython.locals(key=u64, fetched=cython.uint)
    cdef void ask(self, Evidence evidence, u64 free, u64 free_power, u64 bound, u64 bound_power) noexcept
