/* The driver's functions for one statement and its rows. connection.h says what each does. */
#pragma once

#include "server/store/connection.h"

bool statement_prepare(Rows *rows);
void statement_start(Rows *rows, SqlUse use, const SqlValue *values, int count);
bool statement_step(Rows *rows);
int64_t statement_changed(Rows *rows);
void statement_reset(Rows *rows);
void statement_finalize(Rows *rows);

int statement_column_count(Rows *rows);
const char *statement_column_name(Rows *rows, int column);
SqlType statement_type(Rows *rows, int column);
int64_t statement_integer(Rows *rows, int column);
double statement_real(Rows *rows, int column);
const char *statement_text(Rows *rows, int column);
const void *statement_blob(Rows *rows, int column, size_t *length);
