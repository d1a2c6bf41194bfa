// SPDX-License-Identifier: Apache-2.0
/** The demo: a server, and traffic for it. */
@NullMarked
package io.xiheader.internal.cli.demo;

import org.jspecify.annotations.NullMarked;
