// SPDX-License-Identifier: Apache-2.0
/** The standalone server and its logins. */
@NullMarked
package io.xiheader.internal.cli.server;

import org.jspecify.annotations.NullMarked;
