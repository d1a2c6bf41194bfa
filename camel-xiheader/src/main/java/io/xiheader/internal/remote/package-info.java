// SPDX-License-Identifier: Apache-2.0
/** Connections to SFTP and FTP servers, for sources and receivers. */
@NullMarked
package io.xiheader.internal.remote;

import org.jspecify.annotations.NullMarked;
