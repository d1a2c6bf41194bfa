// SPDX-License-Identifier: Apache-2.0
/** What the commands read and print: the user's files, the environment and the terminal. */
@NullMarked
package io.xiheader.internal.cli.io;

import org.jspecify.annotations.NullMarked;
