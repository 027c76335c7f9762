cimport cython

from lmseg.segmenter.passage cimport Passage
from lmseg.segmenter.views cimport Viewer
from lmseg.tagger.tagger cimport Analysis, Tagger
from lmseg.text.buffer cimport Buffer
from lmseg.text.table cimport Cut, Table


@cython.final
cdef class Session:
    cdef readonly Tagger tagger
    cdef readonly object tagset
    cdef readonly bint is_plain, is_universal
    cdef readonly Viewer viewer

    cdef str _name(self, Analysis analysis, str form)

    @cython.locals(forms=list, analyses=list, analysis=Analysis, form=str, output=Buffer, in_line=bint)
    cpdef str text(self, Passage passage, list ends, bint with_features)

    cpdef tuple label(self, Analysis analysis, str form)

    @cython.locals(found=list, analyses=list, text=str, start=Py_ssize_t)
    cpdef list tokens(self, list typed, list words)

    @cython.locals(forms=list, analyses=list, labels=list, table=Table)
    cpdef Table table(self, Passage passage, list ends, str source, Py_ssize_t offset)


@cython.locals(found=list, cut=Cut, start=Py_ssize_t, left=Py_ssize_t, right=Py_ssize_t)
cpdef list tokens_of(Table table)
