// SPDX-License-Identifier: Apache-2.0
/** Takes files from an SFTP or FTP server. */
@NullMarked
package io.xiheader.internal.source.remote;

import org.jspecify.annotations.NullMarked;
