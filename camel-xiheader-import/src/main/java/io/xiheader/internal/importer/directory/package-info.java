// SPDX-License-Identifier: Apache-2.0
/** PI's configuration in one form for all kinds of export, and the report on what could not be carried over. */
@NullMarked
package io.xiheader.internal.importer.directory;

import org.jspecify.annotations.NullMarked;
