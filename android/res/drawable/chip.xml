<!-- The same shapes as ios/icon.svg. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp" android:height="108dp"
    android:viewportWidth="108" android:viewportHeight="108">
    <path android:fillColor="#F2BF4F"
        android:pathData="M29,54a25,25 0 1,0 50,0a25,25 0 1,0 -50,0z" />
    <path android:fillColor="#F4F1E9"
        android:pathData="M77.64,62.14A25,25 0 0,1 72.87,70.40L68.72,66.79A19.5,19.5 0 0,0 72.44,60.35zM58.77,78.54A25,25 0 0,1 49.23,78.54L50.28,73.14A19.5,19.5 0 0,0 57.72,73.14zM35.13,70.40A25,25 0 0,1 30.36,62.14L35.56,60.35A19.5,19.5 0 0,0 39.28,66.79zM30.36,45.86A25,25 0 0,1 35.13,37.60L39.28,41.21A19.5,19.5 0 0,0 35.56,47.65zM49.23,29.46A25,25 0 0,1 58.77,29.46L57.72,34.86A19.5,19.5 0 0,0 50.28,34.86zM72.87,37.60A25,25 0 0,1 77.64,45.86L72.44,47.65A19.5,19.5 0 0,0 68.72,41.21z" />
    <path android:fillColor="#0E1417"
        android:pathData="M38,54a16,16 0 1,0 32,0a16,16 0 1,0 -32,0z" />
    <path android:fillColor="#F4F1E9"
        android:pathData="M54,42.5C51,47 44.5,50.5 44.5,55.5C44.5,60.5 50.5,61.5 53,58C52.8,61 52,63 50.5,64.5H57.5C56,63 55.2,61 55,58C57.5,61.5 63.5,60.5 63.5,55.5C63.5,50.5 57,47 54,42.5z" />
</vector>
