// SPDX-License-Identifier: Apache-2.0
/** Decides who is calling. */
@NullMarked
package io.xiheader.internal.http.login;

import org.jspecify.annotations.NullMarked;
