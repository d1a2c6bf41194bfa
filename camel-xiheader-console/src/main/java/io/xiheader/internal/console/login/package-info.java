// SPDX-License-Identifier: Apache-2.0
/** Who may use the console: accounts, sessions, and the slowing of guesses. */
@NullMarked
package io.xiheader.internal.console.login;

import org.jspecify.annotations.NullMarked;
