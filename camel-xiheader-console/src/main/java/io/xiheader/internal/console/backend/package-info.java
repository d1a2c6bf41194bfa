// SPDX-License-Identifier: Apache-2.0
/** The component as the console sees it. */
@NullMarked
package io.xiheader.internal.console.backend;

import org.jspecify.annotations.NullMarked;
